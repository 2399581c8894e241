hetsched_library(models SUBFOLDERS platform_yaml recordings scenario PUBLIC hetsched_support)
file(GLOB platforms CONFIGURE_DEPENDS platforms/*.yaml)
hetsched_embed(hetsched_models shipped_platform_files ${platforms})
hetsched_hot_path(hetsched_models)
