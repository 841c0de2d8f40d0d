<tileset version="1.8" name="set" tilewidth="8" tileheight="8" tilecount="3" columns="0">
 <tile id="0" type="hero"/>
 <tile id="1" type="key"/>
 <tile id="2" type="exit"/>
</tileset>
