@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.run.AccessEffect
@import dev.sepia.api.console.run.DiffLine
@import dev.sepia.core.accesschange.AccessChange
@import java.util.List
@import java.util.stream.Collectors
@import java.util.stream.Stream
@param List<AccessChange> changes
@param MemberNames names
<section class="card">
  <h2>Access</h2>
  @for(AccessChange change : changes)
    <details class="change" open>
      <summary>
        @if(change.target() == null)
          <span>The Interfaces of this apply</span>
        @else
          <span><code>${change.target().name()}</code> <small>${change.target().type()} ${change.target().version()}${change.target().fedOnly() ? ", fed by this Capsule" : ""}</small></span>
        @endif
        @template.console.run.badge(standing = AccessEffect.of(change.action()))
      </summary>
      @template.console.run.lines(lines = Stream.concat(change.fields().stream(), change.inputs().stream()).flatMap(value -> DiffLine.of(value).stream()).toList())
      @template.console.run.holders(holders = change.gains(), verb = "gains", tone = "good", names = names)
      @template.console.run.holders(holders = change.loses(), verb = "loses", tone = "bad", names = names)
      @template.console.run.holders(holders = change.keeps(), verb = "keeps", tone = "idle", names = names)
      @if(!change.recentUsers().isEmpty())
        <p class="quiet">Used lately by ${change.recentUsers().stream().map(user -> user.name()).collect(Collectors.joining(", "))}.</p>
      @endif
      @if(change.problem() != null)
        <p class="notice bad">${change.problem()}</p>
      @endif
      @if(change.conflict() != null)
        <p class="notice">${change.conflict()}</p>
      @endif
    </details>
  @endfor
</section>
