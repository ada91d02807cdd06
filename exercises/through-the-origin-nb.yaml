based_on: through-the-origin
language: nb
title: En fjær og en linje gjennom origo
text: |
  Du hengte << n >> ulike lodd i en fjær og målte forlengelsen. Uten belastning blir det ingen
  forlengelse, så tilpass linjen $y = ax$, uten konstantledd, med minste kvadraters metode.

table:
  x: {label: Belastning i N}
  y: {label: Forlengelse i mm}

questions:
  - text: Regn ut disse summene.
  - text: Finn stigningstallet.
    answers:
      a: {label: Stigningstall $a$}
  - text: Hvilken forlengelse anslår linjen for en belastning på << load >> N?
    answers:
      stretch: {label: Forlengelse}
