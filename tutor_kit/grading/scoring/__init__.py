"""From submissions to scores, the review file and the results folder. Start at ``pipeline``."""
