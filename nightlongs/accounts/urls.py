from django.urls import path

from nightlongs.accounts import views

urlpatterns = [
    path("host/<str:key>", views.follow_host_link, name="host-link"),
    path("sign-in", views.sign_in, name="sign-in"),
    path("sign-out", views.sign_out, name="sign-out"),
    path("account", views.account, name="account"),
    path("passwords", views.reset_links, name="passwords"),
    path("gms", views.gms, name="gms"),
    path("gms/<int:user_id>/dismiss", views.dismiss_gm, name="dismiss-gm"),
    path("gms/invite/<slug:key>", views.accept_gm_invite, name="gm-invite"),
]
