-- busted's output: each failure in full, then "N passed, N failed". A test left pending is a failure.

return function()
  local busted = require "busted"
  local handler = require "busted.outputHandlers.base"()

  busted.subscribe({ "suite", "end" }, function()
    local failed = 0
    for _, problems in ipairs { handler.failures, handler.errors, handler.pendings } do
      for _, problem in ipairs(problems) do
        failed = failed + 1
        print(("FAILED: %s\n  %s\n"):format(problem.name, (tostring(problem.message):gsub("\n", "\n  "))))
      end
    end
    print(("Lua tests: %d passed, %d failed"):format(handler.successesCount, failed))
    handler.all_passed = failed == 0 and handler.successesCount > 0
    return nil, true
  end)

  busted.subscribe({ "exit" }, function()
    os.exit(handler.all_passed)
  end)

  return handler
end
