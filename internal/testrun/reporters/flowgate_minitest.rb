# Loaded through RUBYOPT into every Ruby that a test command starts. It requires
# nothing, which could load a gem in another version than the project's.
module FlowgateMinitest
  class << self
    def begin
      # Tests that start Minitest themselves are not to report its results.
      @file ||= ENV.delete("FLOWGATE_MINITEST").tap { |file| write('{"run":"began"}', file) }
    end

    def write(line, file = @file)
      File.write(file, line + "\n", mode: "ab") if file
    end

    def quote(text)
      '"' + text.to_s.b.gsub(/["\\\x00-\x1f]/n) { |byte| format("\\u%04x", byte.ord) } + '"'
    end

    # The first reporter to start is that of the run, in the process of the run.
    def claim(reporter)
      self.begin
      @owner ||= [reporter, Process.pid]
    end

    def owner?(reporter)
      @owner == [reporter, Process.pid]
    end
  end

  module Autorun
    def autorun
      FlowgateMinitest.begin
      super
    end
  end

  module Reporter
    def start
      FlowgateMinitest.claim(self)
      super
    end

    def record(result)
      if FlowgateMinitest.owner?(self)
        status = result.skipped? ? "skipped" : result.passed? ? "passed" : "failed"
        names = [result.respond_to?(:klass) ? result.klass : result.class, result.name]
        FlowgateMinitest.write(format('{"class":%s,"titles":[%s],"status":"%s"}', *names.map { |name| FlowgateMinitest.quote(name) }, status))
      end
      super
    end

    def report
      FlowgateMinitest.write('{"run":"ended"}') if FlowgateMinitest.owner?(self)
      super
    end
  end

  TracePoint.new(:end) do |point|
    next unless defined?(::Minitest::CompositeReporter) && ::Minitest.respond_to?(:autorun)

    point.disable
    ::Minitest.singleton_class.prepend(Autorun)
    ::Minitest::CompositeReporter.prepend(Reporter)
  end.enable
end
