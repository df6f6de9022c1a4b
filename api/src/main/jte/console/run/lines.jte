@import dev.sepia.api.console.run.DiffLine
@import java.util.List
@param List<DiffLine> lines
<div class="diff">
  @for(DiffLine line : lines)
    @if(line.kind() == DiffLine.Kind.ADDED)
      <ins>${line.text()} <em>${line.note()}</em></ins>
    @elseif(line.kind() == DiffLine.Kind.REMOVED)
      <del>${line.text()} <em>${line.note()}</em></del>
    @else
      <div>${line.text()} <em>${line.note()}</em></div>
    @endif
  @endfor
</div>
