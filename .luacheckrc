std = "lua54"
max_line_length = 120
files["tests/lua"] = { std = "+busted" }
for _, folder in ipairs { "tests/bench", "tests/pictures", "tests/reference" } do
  files[folder] = { ignore = { "113/glu?t?%u%w+", "113/GLU?T?_[%w_]+" } } -- OpenGL's names are globals there
end
