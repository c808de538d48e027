"""Tables and figures: pivots of the scores, beside the published figures."""
