based_on: standard-scores
language: nb
title: Standardskår i tre øvelser
text: |
  Du deltok i tre øvelser på klubbens spillkveld, og i alle er det best med mange poeng. Øvelsene
  har ulike skalaer, så sammenlikn resultatene dine ved hjelp av standardskår.

table:
  event: {label: Øvelse, values: [Bowling, Dart, Quiz]}
  x: {label: Dine poeng}
  mu: {label: Gjennomsnitt i klubben}
  sigma: {label: Standardavvik}

questions:
  - text: Finn standardskåren $z$ din i hver øvelse.
    answers:
      score:
        label: Standardskår
        mistakes:
          by_variance: {say: Du delte på variansen. Del på standardavviket.}
          unscaled: {say: Dette er avviket fra gjennomsnittet. Del det på standardavviket.}
  - text: I hvilken øvelse gjorde du det best, sammenliknet med resten av klubben?
    answers:
      strongest:
        label: Beste øvelse
        choose:
          - Bowling
          - Dart
          - Quiz
