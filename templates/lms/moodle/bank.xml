<?xml version="1.0" encoding="UTF-8"?>
<quiz>
<question type="category">
  <category><text>top/{{ category }}</text></category>
  <idnumber>{{ identifier }}</idnumber>
</question>
{{ body }}</quiz>
