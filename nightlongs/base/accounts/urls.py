"""The addresses of the account pages and the host's pages."""

from django.urls import path

from nightlongs.base.accounts import views

urlpatterns = [
    path("sign-out", views.sign_out, name="sign-out"),
    path("account", views.account, name="account"),
    path("passwords", views.reset_links, name="passwords"),
    path("gms", views.gms, name="gms"),
    path("gms/<int:user_id>/dismiss", views.dismiss_gm, name="dismiss-gm"),
    path("gms/invite/<slug:key>", views.accept_gm_invite, name="gm-invite"),
]
