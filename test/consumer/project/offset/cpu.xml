<component><implementation name="offset_cpu" source="offset.c" flags="-DBY=100" link="-lm"/></component>
