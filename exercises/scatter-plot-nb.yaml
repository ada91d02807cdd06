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
          tydelig negativ: corr(x, y) < -0.5
          svak eller fraværende: abs(corr(x, y)) <= 0.5
          tydelig positiv: corr(x, y) > 0.5
  - text: Hvilke påstander er sanne?
    answers:
      statements:
        label: Sanne påstander
        choose_all:
          Løperen som trener mest, er raskest: y[n] == min(y)
          Løperen som trener minst, er tregest: y[1] == max(y)
          Noen er tregere enn en løper som trener mindre: y[2] > y[1] or y[3] > y[2] or y[4] > y[3] or y[5] > y[4] or y[6] > y[5] or y[7] > y[6]
          Diagrammet beviser at trening endrer tiden: 0
  - text: Les av den raskeste og den tregeste tiden, og medianen. Alle er hele minutter.
    answers:
      fastest: {label: Raskest, unit: [min, minutter]}
      slowest: {label: Tregest, unit: [min, minutter]}
      middle: {label: Median, unit: [min, minutter]}
