<component>
  <!-- A described variant of an annotated interface. -->
  <implementation name="corners_described" source="described.c">
    <providedInterface name="corners"/>
  </implementation>
</component>
