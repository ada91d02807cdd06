<item ident="{{ identifier }}-{{ code }}" title="{{ code }}">
<itemmetadata><qtimetadata>
  <qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>fill_in_multiple_blanks_question</fieldentry></qtimetadatafield>
  <qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>{{ points }}</fieldentry></qtimetadatafield>
</qtimetadata></itemmetadata>
<presentation>
  <material><mattext texttype="text/html">&lt;div&gt;{{ html }}&lt;/div&gt;</mattext></material>
{% for name, spellings in blanks %}
  <response_lid ident="response_{{ name }}"><material><mattext>{{ name }}</mattext></material><render_choice>
{% for id, text in spellings %}
    <response_label ident="{{ id }}"><material><mattext texttype="text/plain">{{ text }}</mattext></material></response_label>
{% endfor %}
  </render_choice></response_lid>
{% endfor %}
</presentation>
<resprocessing>
  <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
{% for name, spellings in blanks %}
  <respcondition><conditionvar><varequal respident="response_{{ name }}">{{ spellings[0][0] }}</varequal></conditionvar><setvar varname="SCORE" action="Add">{{ share }}</setvar></respcondition>
{% endfor %}
</resprocessing>
</item>
