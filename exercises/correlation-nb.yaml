based_on: correlation
language: nb
title: Sol og iskrem
text: |
  En kiosk noterte antall soltimer og antall solgte esker med is på << n >> dager. Her deler vi
  på $n$ i variansene og kovariansen.

table:
  x: {label: Soltimer}
  y: {label: Solgte esker}

questions:
  - text: Finn de to gjennomsnittene.
  - text: Finn de to variansene og kovariansen.
    answers:
      var_x: {label: Variansen til $x$}
      var_y: {label: Variansen til $y$}
      cov_xy: {label: Kovarians}
  - text: Finn korrelasjonskoeffisienten.
    answers:
      r: {label: Korrelasjon $r$}
  - text: Hvor stor andel av variansen i salget forklarer regresjonslinjen? Svar med et desimaltall.
