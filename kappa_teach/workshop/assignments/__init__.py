"""Homework: a sheet for each student, and marking what they hand in.

`assigning` reads a `roster`, gives each student a `ticket`, and writes `handouts` and a `record`.
`grading` takes each `submission` from the `inbox`, through `marking`, to `feedback` and `results`.
"""
