"""Lessons and quizzes: their files, what the solver checks in them, and the story beside the board."""
