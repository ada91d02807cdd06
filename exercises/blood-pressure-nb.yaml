based_on: blood-pressure
language: nb
title: Hva predikerer blodtrykket?
text: |
  Tabellen beskriver << n >> voksne med de samme målingene som i Framingham-studien. Personene er
  simulerte, med mindre læreren din sier noe annet. Sammenlikn fire måter å predikere systolisk
  blodtrykk på, i R eller Python.

questions:
  - text: Tilpass en modell med minste kvadraters metode.
    answers:
      ols_age: {label: Koeffisienten til age}
      ols_error: {label: Testfeil}
      ols_se: {label: Standardfeilen til testfeilen}
  - text: Velg den beste delmengden.
    answers:
      subset_kept: {label: Variablene i delmengden}
      subset_bmi: {label: Koeffisienten til bmi}
  - text: Velg parameteren til lassoen.
    answers:
      lasso_fraction: {label: Andelen $s$}
      lasso_kept: {label: Variablene som lassoen beholder}
      lasso_age: {label: Lassoens koeffisient til age}
  - text: Velg antall komponenter i prinsipalkomponentregresjon (PCR).
    answers:
      pcr_components: {label: Antall komponenter}
      pcr_error: {label: Testfeilen til PCR}
  - text: Ta med alle produkter av to forklaringsvariabler, og velg parametrene til lassoen og PCR på nytt.
    answers:
      lasso44_error: {label: Testfeilen til lassoen med produkter}
      pcr44_error: {label: Testfeilen til PCR med produkter}
