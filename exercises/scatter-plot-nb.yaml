based_on: scatter-plot
language: nb
title: Å lese et spredningsdiagram
text: |
  Hvert punkt er én av << n >> løpere, og viser antall treningsøkter i uka og tiden i et løp.

  << scatter(x, y) >>

table:
  x: {label: Økter i uka}
  y: {label: Minutter}

questions:
  - text: Vurder ut fra diagrammet, uten å regne.
    answers:
      direction:
        label: Korrelasjonen er
        choose:
          - tydelig negativ
          - svak eller fraværende
          - tydelig positiv
  - text: Hvilke påstander er sanne?
    answers:
      statements:
        label: Sanne påstander
        choose_all:
          - Løperen som trener mest, er raskest
          - Løperen som trener minst, er tregest
          - Noen er tregere enn en løper som trener mindre
          - Diagrammet beviser at trening endrer tiden
  - text: Les av den raskeste og den tregeste tiden, og medianen. Alle er hele minutter.
    answers:
      fastest: {label: Raskest, unit: [min, minutter]}
      slowest: {label: Tregest, unit: [min, minutter]}
      middle: {label: Median, unit: [min, minutter]}
