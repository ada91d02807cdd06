based_on: residuals
language: nb
title: Residualer for en spire som vokser
text: |
  Høyden til en spire ble målt på << n >> dager etter at den kom opp. Tilpass linjen $y = ax + b$
  med minste kvadraters metode, og se hvor langt fra linjen hver måling ligger.

table:
  x: {label: Dag}
  y: {label: Høyde i mm}

questions:
  - text: Finn stigningstallet og konstantleddet.
    answers:
      a: {label: Stigningstall $a$}
      b: {label: Konstantledd $b$}
  - text: Finn residualen i hver rad, altså målt høyde minus tilpasset høyde.
    answers:
      e: {label: Residual}
  - text: Finn residualkvadratsummen og forklaringsgraden.
    answers:
      squares: {label: Residualkvadratsum}
