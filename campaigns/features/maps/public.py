"""What other features may use of maps: the command that shows a map, and a way to serve its picture's tiles."""

from campaigns.features.maps.commands.scenes import ShowMap
from campaigns.features.maps.tiles import served as serve_tile
from campaigns.features.maps.urls import TILE as TILE_ROUTE

__all__ = ["TILE_ROUTE", "ShowMap", "serve_tile"]
