# A formatter for `mix test`: one JSON line for each test that ends.
defmodule FlowgateFormatter do
  use GenServer

  @report __ENV__.file <> ".jsonl"

  def init(_options), do: {:ok, write(~s({"run":"began"}))}

  def handle_cast({:suite_finished, _times}, _), do: {:noreply, write(~s({"run":"ended"}))}

  def handle_cast({:test_finished, %{tags: tags} = test}, _) do
    group = List.wrap(tags[:describe])
    prefix = Enum.map_join([tags[:test_type] | group], &"#{&1} ")
    titles = group ++ [String.replace_prefix(to_string(test.name), prefix, "")]

    status =
      case test.state do
        nil -> "passed"
        {:failed, _} -> "failed"
        _ -> "skipped"
      end

    {:noreply, write(~s({"file":#{text(tags.file)},"titles":[#{Enum.map_join(titles, ",", &text/1)}],"status":"#{status}"}))}
  end

  # A module fails by its setup_all, or by what that left for on_exit.
  def handle_cast({:module_finished, %{state: {:failed, _}, file: file}}, _) do
    {:noreply, write(~s({"file":#{text(file)},"status":"failed","suite":true}))}
  end

  def handle_cast(_event, state), do: {:noreply, state}

  defp write(line), do: File.write!(@report, line <> "\n", [:append])

  defp text(string) do
    escaped =
      for <<byte <- string>>, into: "" do
        if byte < 32 or byte in [?", ?\\], do: "\\u00" <> Base.encode16(<<byte>>), else: <<byte>>
      end

    "\"" <> escaped <> "\""
  end
end
