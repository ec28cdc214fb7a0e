"""One module for each result: its words, its JSON, its drawing and its figure. They decide nothing.

Printing a result imports them all, and must not load Matplotlib. So they import `figures` inside a function.
"""
