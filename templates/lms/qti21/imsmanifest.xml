<?xml version="1.0" encoding="UTF-8"?>
<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="{{ identifier }}-manifest">
  <metadata><schema>QTIv2.1 Package</schema><schemaversion>1.0.0</schemaversion></metadata>
  <organizations/>
  <resources>
    <resource identifier="{{ identifier }}" type="imsqti_test_xmlv2p1" href="test.xml">
      <file href="test.xml"/>
{% for name in items %}
      <dependency identifierref="{{ name }}"/>
{% endfor %}
    </resource>
{% for name, files in items.items() %}
    <resource identifier="{{ name }}" type="imsqti_item_xmlv2p1" href="{{ name }}.xml">
      <file href="{{ name }}.xml"/>
{% for path in files %}
      <file href="{{ path }}"/>
{% endfor %}
    </resource>
{% endfor %}
  </resources>
</manifest>
