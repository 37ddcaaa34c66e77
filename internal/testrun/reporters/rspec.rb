# RSpec's JSON report, with each example's groups and the number that were to run.
require "rspec/core/formatters/json_formatter"

class FlowgateFormatter < RSpec::Core::Formatters::JsonFormatter
  RSpec::Core::Formatters.register self, :start

  def start(notification)
    super
    output_hash[:planned] = notification.count
  end

  private

  def format_example(example)
    super.merge(groups: example.example_group.parent_groups.reverse.map(&:description))
  end
end
