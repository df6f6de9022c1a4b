@import dev.sepia.api.console.Frame
@import dev.sepia.core.inspection.Proposals
@import java.util.List
@import java.util.stream.Stream
@param Frame frame
@param String name
@param String label
@param List<Proposals.Candidate> proposed
@param List<String> others = List.of()
@param String none = null
!{String chosen = frame.typed(name, proposed.isEmpty() ? "" : proposed.getFirst().name());}
@if(!proposed.isEmpty() || !others.isEmpty())
  <label>${label}
    <select name="${name}">
      @if(none != null)
        <option value="">${none}</option>
      @endif
      @for(String option : Stream.concat(proposed.stream().map(candidate -> candidate.name()), others.stream()).distinct().toList())
        <option selected="${option.equals(chosen)}">${option}</option>
      @endfor
    </select>
    @for(Proposals.Candidate candidate : proposed)
      <small><code>${candidate.name()}</code>: ${candidate.reason()}</small>
    @endfor
  </label>
@endif
