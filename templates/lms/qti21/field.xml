<textEntryInteraction responseIdentifier="{{ name }}" expectedLength="{{ width }}"/>
