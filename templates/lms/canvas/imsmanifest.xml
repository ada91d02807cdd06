<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{{ identifier }}-manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
  <metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
  <organizations/>
  <resources>
    <resource identifier="{{ identifier }}" type="imsqti_xmlv1p2">
      <file href="{{ identifier }}/{{ identifier }}.xml"/>
      <dependency identifierref="{{ identifier }}-meta"/>
    </resource>
    <resource identifier="{{ identifier }}-meta" type="associatedcontent/imscc_xmlv1p1/learning-application-resource" href="{{ identifier }}/assessment_meta.xml">
      <file href="{{ identifier }}/assessment_meta.xml"/>
    </resource>
{% for path in files %}
    <resource identifier="{{ path|replace("/", "-") }}" type="webcontent" href="{{ path }}"><file href="{{ path }}"/></resource>
{% endfor %}
  </resources>
</manifest>
