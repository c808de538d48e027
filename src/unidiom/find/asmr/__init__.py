"""The matcher of Bezançon and Lejeune (2025), as the paper runs it. The finder borrows its matching step."""
