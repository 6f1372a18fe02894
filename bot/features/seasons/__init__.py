"""The league: crownings on the daily post, and the champion role."""
