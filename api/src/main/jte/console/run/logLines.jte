@import dev.sepia.api.console.Words
@import dev.sepia.core.run.LogLine
@import java.util.List
@param List<LogLine> lines
@for(LogLine line : lines)
  <div class="${line.level()}" title="${Words.exact(line.at())}">${Words.visible(line.message())}</div>
@endfor
