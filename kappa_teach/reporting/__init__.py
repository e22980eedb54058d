"""From ratings to a report: the coefficient that fits, what it hides, and how to write it up.

`report.report` reads the ratings and makes a `study.Study`, which knows their design and estimates
every coefficient that applies. Four files then say what was found, in the report's order:

    notes       how the ratings were read
    account     the result, the other coefficients and the sentence for a paper
    details     where the raters disagree
    cautions    what to watch for

They give plain sentences and `blocks`, which `writers` turns into text, Markdown or HTML. `data`
gives the same findings for JSON, and `elsewhere` explains a number from another program.
"""
