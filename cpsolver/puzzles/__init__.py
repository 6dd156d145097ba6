"""Problems with rules of their own: the contest, plain scoring and the highest turn."""
