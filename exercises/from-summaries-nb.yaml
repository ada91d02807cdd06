based_on: from-summaries
language: nb
title: En regresjonslinje fra nøkkeltall
text: |
  En undersøkelse av << n >> husholdninger oppgir bare disse tallene. Timer med oppvarming per døgn,
  $x$, har gjennomsnitt << mean(x) >> og standardavvik << sample_sd(x) >>. Strømforbruket i kWh per døgn, $y$,
  har gjennomsnitt << mean(y) >> og standardavvik << sample_sd(y) >>. Korrelasjonen er << corr(x, y) >>.

questions:
  - text: Finn regresjonslinjen $y = ax + b$.
    answers:
      a: {label: Stigningstall $a$}
      b: {label: Konstantledd $b$}
  - text: Hvor stor andel av variansen i strømforbruket forklarer linjen? Svar med et desimaltall.
  - text: |
      En husholdning varmer opp i << hours >> timer og bruker << used >> kWh. Hvilket forbruk anslår
      linjen, og hva er residualen?
    answers:
      predicted: {label: Anslag}
      miss: {label: Residual}
