<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ identifier }}" title="{{ title }}">
<qtimetadata><qtimetadatafield><fieldlabel>cc_maxattempts</fieldlabel><fieldentry>1</fieldentry></qtimetadatafield></qtimetadata>
<section ident="root_section">
<section ident="{{ identifier }}-group" title="{{ title }}">
<selection_ordering><selection>
  <selection_number>1</selection_number>
  <selection_extension><points_per_item>{{ points }}</points_per_item></selection_extension>
</selection></selection_ordering>
{{ body }}</section>
</section>
</assessment>
</questestinterop>
