"""The editor: selection, gestures, snapping, history and recovery. Nothing here knows a toolkit."""
