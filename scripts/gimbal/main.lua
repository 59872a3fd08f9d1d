-- The program: takes the words of the command line and returns the exit status.

---@param words string[]
---@return integer status
return function(words)
  _G.arg = table.move(words, 1, #words, 0, {})
  dofile(words[1])
  return 0
end
