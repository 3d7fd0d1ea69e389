<component><interface name='f' a='1' a='2'/></component>
