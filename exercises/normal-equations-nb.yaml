based_on: normal-equations
language: nb
title: Hvor normallikningene kommer fra
text: |
  Linjen $y = ax + b$ bommer på punktet $(x, y)$ med $y - (ax + b)$. Minste kvadraters metode
  velger $a$ og $b$ slik at summen $E(a, b)$ av de kvadrerte avvikene blir minst mulig.

questions:
  - text: Skriv $E$ som et uttrykk i $a$ og $b$.
  - text: Finn de partiellderiverte.
  - text: Sett hver av de deriverte lik 0, og skriv opp de to normallikningene.
  - text: Løs dem.
