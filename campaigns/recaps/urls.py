from django.urls import URLPattern

in_a_campaign: list[URLPattern] = []
