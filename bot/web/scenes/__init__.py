"""What a page is sent to show. `static/types.js` describes every field."""
