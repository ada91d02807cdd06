based_on: slope-test
language: nb
title: Påvirker gjødsel avlingen?
text: |
  << n >> potetfelt fikk hver sin dose gjødsel. Tilpass $y = ax + b$ med minste kvadraters metode,
  og anta at feilleddene er uavhengige og normalfordelte med samme varians.

table:
  x: {label: Dose i g/m²}
  y: {label: Avling i kg}

questions:
  - text: Estimer stigningstallet og standardfeilen til det.
    answers:
      a: {label: Stigningstall $a$}
      se: {label: Standardfeilen til stigningstallet}
  - text: Test hypotesen om at det sanne stigningstallet er 0, tosidig på 5 % nivå.
    answers:
      t: {label: Testobservator $t$}
      p: {label: $p$-verdi}
      conclusion:
        label: Konklusjon
        choose:
          - Avlingen øker med dosen
          - Avlingen avtar med dosen
          - Dataene påviser ingen effekt
  - text: Finn et 95 % konfidensintervall for stigningstallet.
    answers:
      low: {label: Nedre grense}
      high: {label: Øvre grense}
