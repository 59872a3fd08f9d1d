-- Splits source text into tokens.

local tokens = {}

---@param text string
---@param number integer
---@return string
function tokens.line_of(text, number)
  for line in text:gmatch("[^\n]*") do
    number = number - 1
    if number == 0 then
      return line
    end
  end
  return ""
end

return tokens
