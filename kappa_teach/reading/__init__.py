"""From the files that people really have to `Ratings`, with a record of how they were read.

`files.read` is the whole pipeline:

    step                      gives                                   written in
    1. split the file         `Cells`: every cell, as text            cells, workbooks
    2. find the table         `Sheet`: headed `Column`s               header, sheet
    3. recognise the layout   its name                                layouts
    4. cut off a footer       a shorter `Sheet`                       footers
    5. read that layout       `Ratings`                               grids, long, tallies

The readers of step 5 share their parts. `roles` finds the columns that name the item, the rater
and the label, and `columns` those that hold ratings. `counts` and `frequencies` read numbers of
items. `labels` turns the chosen cells into categories. Beneath them all, `headings` knows what a
heading means and `spelling` when two cells are alike.

Every step keeps to one rule. If the file is clear, act, and add a sentence to `Sheet.notes`. If two
readings are plausible, raise `options.Ambiguous` with the option that settles each. Never guess.

Each different text is stored once and a cell is its number, so that a step costs one pass of numpy
over the cells and one of Python over the different texts.
"""
