based_on: frequency-table
language: nb
title: Skjermtid i en frekvenstabell
text: |
  << sum(f) >> studenter ble spurt om hvor mange timer de brukte på mobilen i går. Hvert
  intervall tar med den nedre grensen, men ikke den øvre.

table:
  hours: {label: Timer}
  m: {label: Midtpunkt}
  f: {label: Studenter}

questions:
  - text: Finn den relative frekvensen for hvert intervall, som desimaltall.
    answers:
      relative:
        label: Relativ frekvens
        mistakes:
          as_percentage: {say: Dette er prosent. Summen av de relative frekvensene er 1.}
  - text: Hvor mange studenter brukte mindre enn 6 timer?
    answers:
      below:
        label: Kumulativ frekvens
        mistakes:
          one_interval: {say: Du har bare telt ett intervall. Legg til intervallene under.}
  - text: Anslå gjennomsnittet ved å plassere hver student i midtpunktet av sitt intervall.
    answers:
      estimate:
        label: Gjennomsnitt
        unit: [timer, t]
        mistakes:
          unweighted: {say: Dette er gjennomsnittet av midtpunktene. Gang hvert midtpunkt med frekvensen.}
          by_intervals: {say: Du delte på antall intervaller. Del på antall studenter.}
