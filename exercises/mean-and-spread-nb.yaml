based_on: mean-and-spread
language: nb
title: Ventetid på bussen
text: |
  Du målte hvor lenge du ventet på bussen << n >> morgener. Her deler vi på $n$ i variansen.

table:
  x: {label: Ventetid i minutter}

questions:
  - text: Finn gjennomsnittet.
    answers:
      mean: {label: Gjennomsnitt, unit: [min, minutter]}
  - text: Finn variansen og standardavviket.
    answers:
      variance: {label: Varians, unit: [min², minutter²]}
      deviation: {label: Standardavvik, unit: [min, minutter]}
