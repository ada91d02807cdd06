review.words: Svaret inneholder ord, så det kunne ikke rettes automatisk.
review.two_answers: Dette ser ut som mer enn ett svar.
review.range: Dette ser ut som et intervall eller en grense, ikke ett bestemt svar.
review.unit: Svaret ser ut til å ha en annen enhet enn den oppgaven bruker.
review.names: Svaret inneholder et navn eller en funksjon som ikke kan brukes her.
review.other_box: Navnet foran svaret hører til et annet svarfelt.
review.unequal: De to sidene av et likhetstegn er ikke like.
review.equation: Dette kunne ikke leses som den typen formel oppgaven ber om.
review.brackets: Parentesene går ikke opp.
review.division_by_zero: Her deles det på null.
review.undefined: Uttrykket har ingen reell verdi.
review.date: Dette ser ut som en dato eller et klokkeslett. Et regneark kan ha endret det du skrev.
review.spreadsheet_error: Dette er en feilmelding fra et regneark. Den kan ha erstattet det du skrev.
review.too_large: Dette er for langt eller for stort til å regnes ut automatisk.
review.unclear: Dette kunne ikke leses sikkert som et tall eller en formel.
review.reader_fault: Programmet klarte ikke å lese dette svaret. Det er ikke din feil.
review.option: 'Det er uklart hvilke alternativer dette er. Skriv bokstaven eller navnet til hvert av dem.'
review.vector: 'Dette kunne ikke leses som en vektor med riktig lengde. Skriv tallene i parentes, med semikolon mellom dem.'
