-- `gimbal lab`, as a student and a lecturer use it.

local labs = require "support.labs"
local process = require "support.process"

local SOLUTION = labs.file("table", "solution.lua")

local function lab(folder, ...)
  return process.gimbal({ "lab", ... }, { folder = folder })
end

describe("a student", function()
  it("starts, fails, passes, and never loses work", function()
    local folder = process.folder()
    assert.matches("table +Modelling a table", lab(folder, "list").stdout)
    assert.equal(0, lab(folder, "start", "table").status)
    assert.contains("](table.png)", process.read(folder .. "/table.md"))
    local first = lab(folder, "check", "table")
    assert.equal(1, first.status)
    assert.contains("[ ] A leg stands", first.stdout)
    process.write(folder .. "/table.lua", "\xEF\xBB\xBF" .. SOLUTION:gsub("\n", "\r\n"))
    assert.equal(1, lab(folder, "start", "table").status)
    assert.equal(0, lab(folder, "check", "table").status)
  end)

  it("passes with the examples' tables", function()
    assert.equal(0, lab(".", "check", "table", "examples/table.lua").status)
    assert.equal(0, lab(".", "check", "table", "examples/classic/table.lua").status)
  end)

  it("gets hints one at a time", function()
    assert.contains("Do the top first", lab(".", "hint", "table").stdout)
    assert.contains("Hint 3 of 3", lab(".", "hint", "table", "3").stdout)
  end)

  it("is told of bad usage", function()
    for expected, words in pairs {
      ["did you mean 'table'"] = { "check", "tabel" },
      ["did you mean 'start'"] = { "strat", "table" },
      ["grade NAME DIR -o REPORT"] = { "grade", "table", "." },
      ["should end in .csv"] = { "grade", "table", ".", "-o", "marks.doc" },
      ["none is number 9"] = { "hint", "table", "9" },
    } do
      local result = lab(process.folder(), table.unpack(words))
      assert.equal(2, result.status)
      assert.contains(expected, result.stderr)
    end
  end)
end)

describe("a lecturer", function()
  local class = process.folder {
    ["Zoë B_101_assignsubmission_file_/work/Table (1).LUA"] = SOLUTION,
    ["Zoë B_101_assignsubmission_file_/work/notes.lua"] = "return",
    ["two/a.lua"] = SOLUTION,
    ["two/b.lua"] = SOLUTION,
    ['=1+1,"x"\xFF.lua'] = SOLUTION,
    ["<b>.lua"] = "error('<script>alert(1)</script>\\27[2J', 0)",
    ["__MACOSX/._table.lua"] = "\0",
    ["late.zip"] = "PK",
  }

  it("gets a gradebook in which names stay text", function()
    local csv, result = labs.report("table", class, "csv")
    assert.matches("^submission,score,max_score,status,", csv)
    assert.contains('\r\n"\'=1+1,""x""?.lua",4,4,passed,1,2,1\r\n', csv)
    assert.contains("\r\nZoë B_101_assignsubmission_file_,4,4,passed,1,2,1\r\n", csv)
    assert.contains("unclear whether to run a.lua or b.lua", csv)
    assert.is_nil(csv:find("MACOSX") or csv:find("\27"))
    assert.contains("'late.zip' is not a .lua file", result.stderr)
  end)

  it("gets a page with pictures, in which messages stay text", function()
    local page = labs.report("table", class, "html")
    assert.equal(3, select(2, page:gsub('src="data:image/png;base64,iVBORw0KGgo', "")))
    assert.contains("&lt;script&gt;alert(1)", page)
    assert.contains("&lt;b&gt;.lua", page)
    assert.is_nil(page:find("<script"))
  end)

  it("makes a lab, and is told of a fault in it", function()
    local folder = process.folder()
    assert.equal(0, lab(folder, "new", "mine").status)
    assert.equal(1, lab(folder, "new", "mine").status)
    assert.equal(0, lab(folder, "check", "mine", "mine/solution.lua").status)
    assert.equal(0, lab(folder, "start", "./mine/").status)
    assert.contains("[ ]", lab(folder, "check", "mine").stdout)
    process.write(folder .. "/mine/checks.lua", "return { titel = 'x' }")
    assert.contains("'title'", lab(folder, "check", "mine").stderr)
  end)
end)
