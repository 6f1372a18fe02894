"""What every picture is drawn with: colours, shapes, text, sprites, grids and axes."""
