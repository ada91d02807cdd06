<question type="cloze">
  <name><text>{{ name }}</text></name>
  <questiontext format="html">
    <text>{{ html }}</text>
{% for name, content in files.items() %}
    <file name="{{ name }}" path="/" encoding="base64">{{ content }}</file>
{% endfor %}
  </questiontext>
  <generalfeedback format="html"><text></text></generalfeedback>
  <penalty>0</penalty>
  <idnumber>{{ identifier }}</idnumber>
</question>
