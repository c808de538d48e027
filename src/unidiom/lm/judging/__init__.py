"""The judge: is a use of an expression literal, a mention, or one of its meanings?"""
