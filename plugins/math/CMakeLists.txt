target_link_libraries(plugin-math PRIVATE m)
