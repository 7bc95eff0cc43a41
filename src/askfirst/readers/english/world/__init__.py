"""A Story to a Problem: equations that tie its mentions to each other and to the question.

Every number is used or shown not to bear on the goal, and few leaps are taken, or it is refused.
"""
