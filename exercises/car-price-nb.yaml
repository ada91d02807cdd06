title: Prisen på en bruktbil
language: nb
text: |
  En bruktbil kostet << start >> da du begynte å følge med på den; prisene er i tusen kroner.
  Tilpass linjen $y = ax + b$ til prisendringen med minste kvadraters metode.

given:
  start: 30
  weeks: 36

table:
  x: {label: Antall uker, values: [0, 4, 8, 20]}
  price: {label: Pris, values: [30, 31, 29, 28]}
  y: {label: Prisendring, is: price - start}

fit: y = a*x + b

questions:
  - text: Regn ut disse summene.
    answers:
      sum_x: sum(x)
      sum_y: sum(y)
      sum_xx: sum(x^2)
      sum_xy: sum(x*y)
  - text: Løs normallikningene.
    answers:
      a: a
      b: b
  - text: Skriv opp linjen, og anslå prisen etter << weeks >> uker.
    answers:
      line: model
      forecast:
        is: start + predict(weeks)
        label: Pris
        unit: [tusen kroner, tusen kr, tusen, 1000 kr, 1000 kroner]
        mistakes:
          change_only:
            is: predict(weeks)
            say: Dette er prisendringen. Legg til startprisen.
          from_last_week:
            is: price[n] + a*(weeks - x[n])
            say: Du gikk videre fra den siste observerte prisen. Bruk den tilpassede linjen.

vary:
  start: {from: 30, to: 60, step: 5}
  weeks: {from: 28, to: 48, step: 4}
  x: {from: 0, to: 24, step: 2, first: 0, order: increasing}
  price: {from: start - 10, to: start + 4, first: start}
require:
  - a < 0
  - forecast > 0
  - r2 >= 0.5
