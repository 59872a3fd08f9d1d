-- Runs Debian's LAMMPS, for the polymer's tests and benchmark.

local process = require "support.process"

local lammps = {}

lammps.BENCHMARK = "/usr/share/lammps/examples/COUPLE/multiple/"

-- Open MPI otherwise refuses to run as root in a container, or on fewer cores than ranks.
local MPI = "mpirun --allow-run-as-root --oversubscribe --bind-to none -np %d "

-- Runs `script` in `folder`. Gives its rows of thermodynamic output, keyed by their headings, and the seconds that each
-- `run` took.
function lammps.run(script, folder, ranks)
  process.write(folder .. "/in.run", script)
  local launcher = ranks and ranks > 1 and MPI:format(ranks) or "OMPI_MCA_ess_singleton_isolated=1 "
  local command = "cd %s && export OMP_NUM_THREADS=1 && %s lmp -in in.run -var t 1.0 -log none 2>&1 </dev/null"
  local pipe = assert(io.popen(command:format(process.quote(folder), launcher)))
  local output = pipe:read "a"
  assert(pipe:close(), output)
  local rows, seconds = {}, {}
  for headings, numbers, time in output:gmatch "\n *(Step [^\n]*)(.-)\nLoop time of (%S+)" do
    seconds[#seconds + 1] = tonumber(time)
    for line in numbers:gmatch "\n( *%d[^\n]*)" do
      local row, next_number = {}, line:gmatch "%S+"
      for heading in headings:gmatch "%S+" do
        row[heading] = tonumber((next_number()))
      end
      rows[#rows + 1] = row
    end
  end
  return rows, seconds
end

-- LAMMPS's chain benchmark as it is shipped, up to its `run`.
function lammps.benchmark_setup()
  local script = process.read(lammps.BENCHMARK .. "in.chain")
  return (script:gsub("data%.chain", lammps.BENCHMARK .. "%0"):gsub("\nrun%s.*", "\n"))
end

return lammps
