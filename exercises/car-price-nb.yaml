based_on: car-price
language: nb
title: Prisen på en bruktbil
text: |
  En bruktbil kostet << start >> da du begynte å følge med på den; prisene er i tusen kroner.
  Tilpass linjen $y = ax + b$ til prisendringen med minste kvadraters metode.

table:
  x: {label: Antall uker}
  price: {label: Pris}
  y: {label: Prisendring}

questions:
  - text: Regn ut disse summene.
  - text: Løs normallikningene.
  - text: Skriv opp linjen, og anslå prisen etter << weeks >> uker.
    answers:
      forecast:
        label: Pris
        unit: [tusen kroner, tusen kr, tusen, 1000 kr, 1000 kroner]
        mistakes:
          change_only: {say: Dette er prisendringen. Legg til startprisen.}
          from_last_week: {say: Du gikk videre fra den siste observerte prisen. Bruk den tilpassede linjen.}
