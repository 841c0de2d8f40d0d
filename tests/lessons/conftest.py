# A solution is only part of a lesson, and runs only with the rest.
collect_ignore = ["solutions"]
